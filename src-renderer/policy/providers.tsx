import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { fieldText, Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';

type Provider = [name: string, url: string];

export function Providers({ providers, proxy }: { providers: Record<string, string>; proxy: string }): ReactNode {
  const [edited, setEdited] = useState<Provider | null>(null);
  return (
    <Section
      title="Providers"
      about={
        <>
          Where <code>{proxy}/&lt;agent&gt;/&lt;provider&gt;</code> leads. Gatehouse holds no keys.
        </>
      }
      action={
        <button className="button" onClick={() => setEdited(['', ''])}>
          Add a provider…
        </button>
      }
    >
      <ul className="card providers">
        {Object.entries(providers)
          .toSorted(([one], [other]) => one.localeCompare(other))
          .map(([name, url]) => (
            <li key={name}>
              <span>{name}</span>
              <code className="muted">{url}</code>
              <button className="icon-button" aria-label={`Change ${name}`} onClick={() => setEdited([name, url])}>
                <Pencil />
              </button>
            </li>
          ))}
      </ul>
      {edited && <ProviderDialog provider={edited} onClose={() => setEdited(null)} />}
    </Section>
  );
}

function ProviderDialog({ provider: [name, url], onClose }: { provider: Provider; onClose: () => void }): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);

  async function save(form: FormData): Promise<void> {
    await client.setProvider(name || fieldText(form, 'name').trim(), fieldText(form, 'url'));
    onClose();
  }

  return (
    <Modal
      narrow
      title={name ? `Change ${name}` : 'Add a provider'}
      submit="Save"
      busy={busy}
      onSubmit={(form) => run(() => save(form))}
      onClose={onClose}
    >
      <p className="muted">Agents that use this provider send their traffic there, with their own keys.</p>
      {name === '' && (
        <label className="field">
          Name
          <input name="name" required spellCheck={false} placeholder="my-gateway" />
        </label>
      )}
      <label className="field">
        URL
        <input name="url" required spellCheck={false} defaultValue={url} placeholder="https://gateway.example.com" />
      </label>
      <Problem>{problem}</Problem>
    </Modal>
  );
}
