import type { ItemKind } from './exchange.ts';

export const KIND_LABELS: Record<ItemKind, string> = {
  system: 'System',
  user_message: 'User',
  assistant_message: 'Assistant',
  tool_definition: 'Tool',
  tool_call: 'Tool call',
  tool_result: 'Tool result',
  thinking: 'Thinking',
  server_tool_use: 'Server tool',
  image: 'Image',
  other: 'Other',
  prompt: 'Prompt',
  brief: 'Brief',
  file: 'File',
};
