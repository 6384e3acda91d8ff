import { useState, type ReactNode } from 'react';
import { GatehouseError } from '../../../src-main/contract/errors.ts';
import type { Manifest } from '../../../src-main/contract/manifest.ts';
import type { Settings } from '../../../src-main/contract/policy.ts';
import { isTable, shapeOf } from './schema.ts';
import { Setting } from './setting.tsx';
import './settings.css';

interface Props {
  manifest: Manifest;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A plugin's settings, as a form made from its schema or as JSON. It belongs inside a `<form>`. */
export function SettingsForm({ manifest: { settings: schema }, value, onChange }: Props): ReactNode {
  const [asJson, setAsJson] = useState(false);
  const hasForm = shapeOf(schema, schema, undefined).kind !== 'json';
  return (
    <div className="stack settings-form">
      <div className="row">
        <h3 className="grow">Settings</h3>
        {hasForm && (
          <button
            type="button"
            className="link"
            // Text that cannot be read would be lost on the way.
            onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && setAsJson(!asJson)}
          >
            {asJson ? 'Edit as a form' : 'Edit as JSON'}
          </button>
        )}
      </div>
      <Setting
        key={String(asJson)}
        schema={asJson ? {} : schema}
        root={schema}
        path=""
        depth={0}
        {...{ value, onChange }}
      />
    </div>
  );
}

export function asSettings(value: unknown = {}): Settings {
  if (isTable(value)) return value;
  throw new GatehouseError('invalid', 'The settings must be a JSON object, such as {"name": "value"}.');
}
