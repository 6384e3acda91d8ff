import { Hono } from 'hono';
import { z } from 'zod';
import { stuckSessions } from '../asking/stuck.ts';
import type { Parts } from '../operations/parts.ts';
import { bodyOf, passphraseOf } from './requests.ts';

const answerSchema = z.strictObject({ answer: z.enum(['allow', 'deny']) });

export function askingRoutes({ questions, recorder, keeper }: Parts): Hono {
  const routes = new Hono();
  routes.get('/questions', (c) => c.json(questions.list()));
  routes.post('/questions/:id', async (c) => {
    const id = c.req.param('id').toLowerCase();
    const { answer } = await bodyOf(c, answerSchema);
    if (answer === 'allow') await questions.allow(id, passphraseOf(c));
    else questions.deny(id);
    return c.json({ id, answer });
  });
  routes.get('/stuck', async (c) => {
    const guardsRequests = keeper.policy.plugins.some(({ armed }) => armed.includes('model.request'));
    return c.json(guardsRequests ? stuckSessions(await recorder.query('lastStops'), keeper.policy) : []);
  });
  return routes;
}
