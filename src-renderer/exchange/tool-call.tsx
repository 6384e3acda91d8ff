import { Fragment, useState, type ReactNode } from 'react';
import { DiffView } from './edits/diff-view.tsx';
import type { Call } from './edits/read-call.ts';
import { languageOf } from './text/code.tsx';
import { RichText } from './text/rich-text.tsx';

const FILES_AT_A_TIME = 10;

/** A call as its author meant it: edits as diffs, a command as typed, the other arguments by name. */
export function ToolCall({ call: { edits, rest } }: { call: Call }): ReactNode {
  const [shown, setShown] = useState(FILES_AT_A_TIME);
  const scripts = rest.filter(({ name, language }) => name === '' || language === 'bash');
  const named = rest.filter((argument) => !scripts.includes(argument));
  return (
    <>
      {scripts.map(({ name, value, language }) => (
        <div key={name} className="code-block">
          <RichText text={value} as={language} preview="long" />
        </div>
      ))}
      {edits.slice(0, shown).map(({ path, note, lines }, index) => (
        <DiffView key={index} title={path} note={note} lines={lines} language={languageOf(path)} />
      ))}
      {edits.length > shown && (
        <button className="link" onClick={() => setShown(shown + FILES_AT_A_TIME)}>
          Show more files ({edits.length - shown})
        </button>
      )}
      {named.length > 0 && (
        <dl className="facts">
          {named.map(({ name, value, language }) => (
            <Fragment key={name}>
              <dt className="mono clip">{name}</dt>
              <dd>
                <RichText text={value} as={language} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </>
  );
}
