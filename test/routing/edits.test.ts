import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, disconnectAll, planEdits } from '../../src-main/agents/connection/edits.ts';
import { readSettings, type FormatName } from '../../src-main/agents/settings/files.ts';
import { valueAt } from '../../src-main/agents/settings/layers.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import { scratchFolder } from '../support/gatehouse.ts';

const OURS = 'http://127.0.0.1:7447/agent/provider';
const oneOf = fc.constantFrom<string>;
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((all) => all.join(''));
const someOf = (...lines: string[]) => fc.shuffledSubarray(lines).map((chosen) => chosen.join(''));

const gap = oneOf('', ' ', '\n  ', '\n\t', ' // "url": "decoy", }\n', ' /* { é */ ');
const jsonObject = (members: Record<string, fc.Arbitrary<string>>): fc.Arbitrary<string> =>
  fc.shuffledSubarray(Object.entries(members)).chain((chosen) => {
    const properties = chosen.map(([name, value], at) =>
      joined(oneOf(at ? ',' : ''), gap, oneOf(`"${name}":`), gap, value, gap),
    );
    return joined(oneOf('{'), ...properties, oneOf('', chosen.length > 0 ? ',' : ''), gap, oneOf('}'));
  });

const SYNTAXES: Record<FormatName, { keys: string[][]; comment: string; text: fc.Arbitrary<string> }> = {
  json: {
    keys: [['provider', 'a.b', 'url'], ['provider', 'other', 'url'], ['top']],
    comment: '// Added since\n',
    text: joined(
      gap,
      jsonObject({
        list: oneOf('[1.50, {"url": "decoy"}]', '[]'),
        top: oneOf('"https:\\/\\/old.example"', 'null'),
        provider: jsonObject({ 'a.b': jsonObject({ url: oneOf('"https://old.example"', '""'), key: oneOf('"🔑"') }) }),
      }),
      gap,
    ),
  },
  toml: {
    keys: [['top_url'], ['providers', 'a.b', 'base_url']],
    comment: '# Added since\n',
    text: joined(
      oneOf('', '#:schema config.json\n'),
      someOf(
        '# top_url = "decoy"\n',
        "  top_url='https://old.example' # é\n",
        'big = 9007199254740993\n',
        'when = 2020-01-01\n',
        'notes = """\ntop_url = "decoy"\n[providers."a.b"]\n"""\n',
        '\n',
      ),
      oneOf(
        'providers."a.b".name = "x"',
        'providers = { "a.b" = { name = "x" } }',
        'providers = { "a.b" = { name = "x", base_url = "https://old.example" } }',
        '[providers."a.b"] # mine\nname = "x"',
        '[providers.other]\nbase_url = "decoy"\n[providers."a.b"]\n"base_url" = """https://old.example"""',
        "[providers]\n'a.b' = { name = 'x' }",
      ),
      oneOf('', '\n', '\n[[hooks]]\ntop_url = "decoy"\n'),
    ),
  },
  dotenv: {
    keys: [['BASE_URL'], ['ENDPOINT']],
    comment: '# Added since\n',
    text: joined(
      someOf(
        '# BASE_URL=decoy\n',
        'BASE_URL=https://old.example # é\n',
        'export BASE_URL = "https://older.example"\n',
        'ENDPOINT=\n',
        'MY_BASE_URL=decoy\n',
        'NOTES="one\nENDPOINT=decoy\ntwo"\n',
        '\n',
      ),
      oneOf('', "LAST='x'"),
    ),
  },
};

function fileIn(format: FormatName) {
  const folder = scratchFolder();
  const home = homeAt(join(folder, 'home'));
  const file = join(folder, 'settings');
  const { keys, text } = SYNTAXES[format];
  return {
    file,
    saved: fc
      .tuple(oneOf('', '\ufeff'), text, oneOf('\n', '\r\n'))
      .map(([bom, body, end]) => bom + body.replaceAll('\n', end)),
    connect: (value: string) => {
      applyEdits(
        home,
        'claude',
        value,
        planEdits(
          home,
          'claude',
          keys.map((key) => ({ file, format, key, value })),
        ),
      );
      const { values } = readSettings(file, format);
      expect(keys.map((key) => valueAt(values, key))).toEqual(keys.map(() => value));
    },
    disconnect: () => expect(disconnectAll(home)).toMatchObject([{ problems: [] }]),
  };
}

const FORMAT_NAMES = ['json', 'toml', 'dotenv'] as const;
const SEEDED = { seed: 7447, numRuns: 150 };

test.for(FORMAT_NAMES)(
  "%s: connecting, once or twice, then disconnecting gives the user's bytes back",
  async (format) => {
    const { file, saved, connect, disconnect } = fileIn(format);
    const property = fc.property(saved, fc.boolean(), (original, twice) => {
      writeFileSync(file, original);
      connect(OURS);
      if (twice) connect(`${OURS}/v1`);
      expect(readFileSync(file, 'utf8')).not.toMatch(original.includes('\r\n') ? /[^\r]\n/ : /\r/);
      disconnect();
      expect(readFileSync(file, 'utf8')).toBe(original);
    });
    await fc.assert(property, SEEDED);
  },
);

test.for(FORMAT_NAMES)('%s: in a file that was edited since, only our keys are undone', async (format) => {
  const { file, saved, connect, disconnect } = fileIn(format);
  const commented = (text: string) => text.replace(/^\ufeff?/, `$&${SYNTAXES[format].comment}`);
  // An object that was empty may keep the line break that it was given.
  const dense = (text: string) => text.replace(/\s/g, '');
  const property = fc.property(saved, (original) => {
    writeFileSync(file, original);
    const before = readSettings(file, format).values;
    connect(OURS);
    writeFileSync(file, commented(readFileSync(file, 'utf8')));
    disconnect();
    expect(readSettings(file, format).values).toEqual(before);
    expect(dense(readFileSync(file, 'utf8'))).toBe(dense(commented(original)));
  });
  await fc.assert(property, SEEDED);
});
