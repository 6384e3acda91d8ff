import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AgentSummary } from '../../src-main/contract/api.ts';
import { named } from '../../src-main/contract/names.ts';
import { planAllows } from '../../src-main/contract/plans.ts';
import type { Policy } from '../../src-main/contract/policy.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { fieldText } from '../ui/modal.tsx';
import { Section } from '../ui/section.tsx';
import './agents.css';

/** `null` is the column of the default set. */
type Column = string | null;

function guardrailsOf({
  plugins,
  plan: ceiling,
}: Policy): { id: string; title: string; alias: string; lockedBy?: string }[] {
  return plugins.flatMap(({ alias, manifest }) =>
    manifest.guardrails.map(({ id, title, plan }) => {
      return { id: `${alias}/${id}`, title, alias, lockedBy: planAllows(ceiling, plan) ? undefined : plan };
    }),
  );
}

function chosenIn(policy: Policy, column: Column): string[] {
  return (column === null ? undefined : named(policy.agentGuardrails, column)) ?? policy.defaultGuardrails;
}

async function setGuardrail(column: Column, id: string, on: boolean): Promise<unknown> {
  // Fetched afresh: the whole set is replaced, and the page may be one tick behind.
  const policy = await client.policy();
  const chosen = chosenIn(policy, column);
  const ids = guardrailsOf(policy)
    .filter((each) => !each.lockedBy && (each.id === id ? on : chosen.includes(each.id)))
    .map((each) => each.id);
  return column === null ? client.setConfig('defaultGuardrails', ids) : client.setGuardrails(column, ids);
}

/** Which guardrails run for which agent. */
export function Guardrails({ agents, policy }: { agents: AgentSummary[]; policy: Policy }): ReactNode {
  const { run } = useAction();
  const guardrails = guardrailsOf(policy);
  if (guardrails.length === 0) {
    return (
      <Section title="Guardrails" about="None yet. A pinned plugin's guardrails are switched here, agent by agent." />
    );
  }

  const columns: Column[] = [null, ...agents.map(({ id }) => id)];
  const isOwn = (column: Column): boolean => column === null || named(policy.agentGuardrails, column) !== undefined;
  return (
    <Section title="Guardrails" about="An agent follows the default until you change its column." action={<AddAgent />}>
      <div className="card matrix guardrails">
        <table>
          <thead>
            <tr>
              <th scope="col">Guardrail</th>
              {columns.map((column) => (
                <th key={column ?? ''} scope="col">
                  {column ?? 'Default'}
                  <small>
                    {column === null && 'for every agent'}
                    {!isOwn(column) && 'follows it'}
                    {column !== null && isOwn(column) && (
                      <button
                        className="link"
                        aria-label={`Use the default for ${column}`}
                        onClick={() => run(() => client.inheritGuardrails(column))}
                      >
                        Use the default
                      </button>
                    )}
                  </small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {guardrails.map(({ id, title, alias, lockedBy }) => (
              <tr key={id}>
                <th scope="row" title={id}>
                  {title} <span className="muted">{alias}</span>
                </th>
                {lockedBy ? (
                  <td colSpan={columns.length} className="muted">
                    <Lock /> Needs the {lockedBy} plan
                  </td>
                ) : (
                  columns.map((column) => (
                    <td key={column ?? ''} data-inherited={!isOwn(column) || undefined}>
                      <input
                        type="checkbox"
                        aria-label={`${title} of ${alias}, ${column === null ? 'by default' : `for ${column}`}`}
                        checked={chosenIn(policy, column).includes(id)}
                        onChange={({ target: { checked } }) => run(() => setGuardrail(column, id, checked))}
                      />
                    </td>
                  ))
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

/** An agent appears by itself on first use. This is for choosing its guardrails before that. */
function AddAgent(): ReactNode {
  const [adding, setAdding] = useState(false);
  const { busy, run } = useAction();

  async function add(agent: string): Promise<void> {
    const { enabledGuardrails, availableGuardrails } = await client.guardrails(agent);
    await client.setGuardrails(
      agent,
      enabledGuardrails.filter((id) => availableGuardrails.includes(id)),
    );
    setAdding(false);
  }

  if (!adding) {
    return (
      <button className="button" onClick={() => setAdding(true)}>
        Add an agent…
      </button>
    );
  }
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        const agent = fieldText(new FormData(event.currentTarget), 'agent').trim();
        run(() => add(agent));
      }}
      onKeyDown={({ key }) => key === 'Escape' && setAdding(false)}
    >
      <input
        name="agent"
        aria-label="Agent"
        placeholder="Its name, such as codex"
        required
        autoFocus
        spellCheck={false}
      />
      <button className="button" disabled={busy}>
        Add
      </button>
    </form>
  );
}
