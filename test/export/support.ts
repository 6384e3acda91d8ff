import { assistant, call, dialogue, image, PNG, result, tool, user } from '../insight/support.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

export const FILE = `the-file-that-was-read ${'line of it\n'.repeat(400)}`;
export const HOSTILE = '</pre><script>alert(1)</script><img src="http://127.0.0.1/x">\u001b[2J';
export const OTHER = 'words-of-another-session';

/** The session "s" has three turns, of which the last is stopped. The session "t" runs in between. */
export async function recorded() {
  const { script, speaker } = dialogue();
  const gatehouse = await startGatehouse({ script });
  await pinProbe(gatehouse, { armed: true, settings: { private: 'a-private-setting' } });
  const say = speaker(gatehouse.proxy);
  const turn = { body: { system: 'the-system-prompt', tools: [tool('Read')] }, headers: { 'x-api-key': 'sk-dummy' } };
  const read = { name: 'Read', args: { file_path: 'a.txt' } };
  const history = [
    user('carry on'),
    assistant('Reading.', call('a', read.name, read.args)),
    user(result('a', FILE, image(PNG))),
  ];

  await say(history.slice(0, 1), { ...turn, reply: { text: 'Reading.', tool: read } });
  await say([user(`${OTHER} ${FORBIDDEN}`)], {
    path: '/other-agent/anthropic/v1/messages',
    headers: { 'x-claude-code-session-id': 't' },
  });
  const other = await gatehouse.last();
  await gatehouse.client.allow(other.id);
  await say(history, { ...turn, reply: { text: HOSTILE } });
  await say([...history, assistant(HOSTILE), user('carry on', `eat the ${FORBIDDEN}`)], turn);
  const ids = (await gatehouse.log('session:s')).map(({ id }) => id);

  const exported = async (format: string, filter = 'session:s') => {
    const { code, stdout, stderr } = await gatehouse.cli(['export', filter, '--format', format, '--output', '-']);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  };
  return { gatehouse, say, ids, other, exported };
}
