import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { TEST_AGENT_REFUSAL } from '../contract/protection.ts';
import { submissionSchema } from '../contract/submission.ts';
import type { Parts } from '../operations/parts.ts';
import { decodeText, parseJson } from '../outline/json.ts';
import { receiveBody } from '../proxy/body.ts';
import { checked } from './requests.ts';

export function submissionRoutes({ traffic }: Parts): Hono {
  return new Hono().post('/submissions', async (c) => {
    const { chunks, end } = await receiveBody((c.env as HttpBindings).incoming);
    if (end !== 'complete')
      throw new GatehouseError('invalid', 'What is to be judged was cut short, or is over 128 MB.');
    const body = Buffer.concat(chunks);
    let json: unknown;
    try {
      json = parseJson(decodeText(body));
    } catch (error) {
      throw new GatehouseError('invalid', `The submission cannot be read: ${messageOf(error)}.`);
    }
    const submission = checked(submissionSchema, json);
    if (submission.agent === PROTECTION_TEST_AGENT) throw new GatehouseError('invalid', TEST_AGENT_REFUSAL);
    return c.json(await traffic.submit(submission, body));
  });
}
