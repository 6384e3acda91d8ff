import { useCallback, useState, type ReactNode } from 'react';
import type { ShownItem } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';

interface Props {
  exchange: string;
  item: ShownItem;
}

export function PictureView({ exchange, item }: Props): ReactNode {
  const { picture } = item;
  if (picture?.is === 'raster') return <Raster exchange={exchange} item={item} type={picture.type} />;
  if (picture?.is === 'remote') {
    return (
      <p className="muted">
        Sent as an address, which Gatehouse does not load: <code>{picture.url}</code>
      </p>
    );
  }
  return (
    <p className="muted">
      Not shown{picture?.type ? ` (${picture.type})` : ''}: only PNG, JPEG, GIF and WebP are. The raw body has it as
      sent.
    </p>
  );
}

function Raster({ exchange, item: { side, id }, type }: Props & { type: string }): ReactNode {
  const [enlarged, setEnlarged] = useState(false);
  const [broken, setBroken] = useState(false);
  // The API wants a token, which an <img> cannot send.
  const load = useCallback(
    async () => dataUrlOf(new Blob([await client.insight.image(exchange, { side, id })], { type })),
    [exchange, side, id, type],
  );
  const { value: url, problem } = useFetched(load);
  if (broken) return <p className="muted">This image is damaged. The raw body has it as sent.</p>;
  if (url === undefined) return <Problem>{problem}</Problem>;
  return (
    <button
      className="picture"
      aria-label="Enlarge image"
      aria-pressed={enlarged}
      onClick={() => setEnlarged(!enlarged)}
    >
      <img src={url} alt="Recorded image" onError={() => setBroken(true)} />
    </button>
  );
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(new Error('The image could not be read.')));
    reader.readAsDataURL(blob);
  });
}
