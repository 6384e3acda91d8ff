import { Language, Parser } from 'web-tree-sitter';

/** `bashWasm` is the grammar's file. The runtime finds its own beside its script. */
export async function loadParser(bashWasm: string): Promise<Parser> {
  await Parser.init();
  return new Parser().setLanguage(await Language.load(bashWasm));
}
