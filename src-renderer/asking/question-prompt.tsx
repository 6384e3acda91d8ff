import { ChevronLeft, ChevronRight, Hand } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { Status } from '../../src-main/contract/api.ts';
import { questionTitle, secondsLeft, type Question } from '../../src-main/contract/asking.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { repoName } from '../sessions/names.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Problem } from '../ui/problem.tsx';
import { HeldItem } from './held-item.tsx';
import './asking.css';

const TICK_MS = 250;
/** A click that was meant for the question before must not allow the one that took its place. */
const SETTLE_MS = 700;

/** Stands above every page while something is held. It takes no focus, so that no stray key answers it. */
export function QuestionPrompt({ status: { waiting } }: { status: Status }): ReactNode {
  return waiting.length > 0 && <OpenQuestions waiting={waiting} />;
}

function OpenQuestions({ waiting }: { waiting: string[] }): ReactNode {
  const { value = [], problem } = useFetched(client.asking.questions, waiting.join());
  const [chosen, choose] = useState<string>();
  const open = value.filter(({ id }) => waiting.includes(id));
  const at = Math.max(
    0,
    open.findIndex(({ id }) => id === chosen),
  );
  const question = open[at];
  if (!question) return <Problem>{problem}</Problem>;

  const step = (by: number) => (): void => choose(open.at((at + by) % open.length)?.id);
  return (
    <section className="question" data-tone="warning" aria-label="Waiting for you">
      <header className="row">
        <Hand />
        <p role="alert" className="grow clip">
          <strong>{questionTitle(question)}</strong>
          {question.repo !== null && <bdi className="muted">{` · ${repoName(question.repo)}`}</bdi>}
        </p>
        {open.length > 1 && (
          <>
            <button className="icon-button" aria-label="Previous question" onClick={step(-1)}>
              <ChevronLeft />
            </button>
            <span>{`${at + 1} of ${open.length}`}</span>
            <button className="icon-button" aria-label="Next question" onClick={step(1)}>
              <ChevronRight />
            </button>
          </>
        )}
        <Answers key={question.id} question={question} />
      </header>
      <div key={question.id} className="question-items stack" role="group" aria-label="What is held" tabIndex={0}>
        {question.items.map((item) => (
          <HeldItem key={item.id} item={item} />
        ))}
        {question.unlisted > 0 && <p>Your answer also covers {plural(question.unlisted, 'more item')}.</p>}
      </div>
    </section>
  );
}

function Answers({ question }: { question: Question }): ReactNode {
  const { id, askedAt, expiresAt } = question;
  const [shownAt] = useState(Date.now);
  const [now, setNow] = useState(shownAt);
  const { busy, run } = useAction();
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  const [from, until] = [Date.parse(askedAt), Date.parse(expiresAt)];
  return (
    <>
      <span role="timer">Denied in {secondsLeft(question, now)} s</span>
      <progress aria-hidden max={until - from} value={until - now} />
      <button
        className="button"
        disabled={busy || now - shownAt < SETTLE_MS}
        onClick={() => run(() => client.asking.answer(id, 'allow'))}
      >
        Allow once
      </button>
      <ActionButton action={() => client.asking.answer(id, 'deny')}>Deny</ActionButton>
    </>
  );
}
