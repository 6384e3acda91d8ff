import { list, split, staged } from './frames.ts';
import { USAGE, type Json, type Protocol } from './types.ts';

export const chat: Protocol = {
  name: 'chat',
  route: /\/chat\/completions$/,
  tools: (body) => list(body.tools).map((tool) => tool?.function?.name),
  hasToolResult: (body) => list(body.messages).at(-1)?.role === 'tool',
  encode: (data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`,
  build(id, { body }, { thinking, text, tool, deltas }) {
    const head = { id: `chatcmpl-${id}`, created: 1700000000, model: body.model };
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...head,
      object: 'chat.completion.chunk',
      choices: [{ index: 0, delta, finish_reason }],
    });
    const usage = {
      prompt_tokens: USAGE.input,
      completion_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    const finish_reason = tool ? 'tool_calls' : 'stop';
    const message: Json = { role: 'assistant', content: text ?? null, reasoning: thinking };

    const frames = staged('start', chunk({ role: 'assistant', content: '' }));
    if (thinking) frames.push(...staged('thinking', ...split(thinking).map((reasoning) => chunk({ reasoning }))));
    if (text) frames.push(...staged('text', ...split(text, deltas).map((content) => chunk({ content }))));
    if (tool) {
      const json = JSON.stringify(tool.args);
      const call = { id: `call_${id}`, type: 'function', function: { name: tool.name, arguments: json } };
      const fragments = [
        { ...call, function: { name: tool.name, arguments: '' } },
        ...split(json).map((part) => ({ function: { arguments: part } })),
      ];
      message.tool_calls = [call];
      frames.push(...staged('tool', ...fragments.map((each) => chunk({ tool_calls: [{ index: 0, ...each }] }))));
    }
    const counts = body.stream_options?.include_usage ? [{ ...chunk({}), choices: [], usage }] : [];
    frames.push(...staged('end', chunk({}, finish_reason), ...counts, '[DONE]'));
    return {
      whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage },
      frames,
    };
  },
};
