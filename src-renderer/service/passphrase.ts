import { create } from 'zustand';

interface Question {
  why: string;
  answer: (passphrase: string | undefined) => void;
}

export const usePassphraseQuestion = create<{ question: Question | null }>(() => ({ question: null }));

export function askPassphrase(why: string): Promise<string | undefined> {
  usePassphraseQuestion.getState().question?.answer(undefined);
  return new Promise((resolve) => {
    const answer = (passphrase: string | undefined): void => {
      usePassphraseQuestion.setState({ question: null });
      resolve(passphrase);
    };
    usePassphraseQuestion.setState({ question: { why, answer } });
  });
}
