import type { SessionSummary } from '../../src-main/contract/sessions.ts';
import type { SessionChoice } from '../shell/navigation.ts';

export function repoName(repo: string): string {
  return repo.split(/[\\/]/).findLast(Boolean) ?? repo;
}

export function sessionTitle({ id, title }: Pick<SessionSummary, 'id' | 'title'>): string {
  return id === null ? 'Outside any session' : title || id;
}

export function isChosen({ id, agent, runs }: SessionSummary, choice: SessionChoice | null): boolean {
  if (choice === null) return false;
  return choice.id === null ? id === null && agent === choice.agent : id === choice.id || runs.includes(choice.id);
}
