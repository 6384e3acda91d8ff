import { join } from 'node:path';
import { messageOf } from '../../contract/errors.ts';
import type { Settings } from '../../contract/policy.ts';
import { warnings } from '../../plugin-host/disclosures.ts';
import { sourceFolder } from '../../plugin-host/pins.ts';
import { candidateFrom, scratchHome, Trial, type Candidate } from '../trial.ts';
import { askAlone, checkOverlap, checkPerItem } from './consistency.ts';
import { checkEnding } from './ending.ts';
import { Examiner } from './examiner.ts';
import { checkFindings, checkSpans } from './findings.ts';
import { checkEmpty, checkOddText, checkOmitted, checkOther, checkSamples, checkStage } from './inputs.ts';
import { readSamples, SAMPLES_FILE } from './probes.ts';
import { fixFor, reportOf, STDOUT_FIX, type CheckReport, type ConformanceReport, type Problem } from './report.ts';

/** Records a check, and says whether the plugin got through it. */
type Note = (title: string, problems: Problem[]) => boolean;

/** Tests a folder or a bundled plugin against the protocol. It needs no service, and touches no home. */
export async function testPlugin(source: string, settings: Settings): Promise<ConformanceReport> {
  const checks: CheckReport[] = [];
  const note: Note = (title, problems) => {
    checks.push(reportOf(title, problems));
    return checks.at(-1)?.status !== 'fail';
  };
  const reportAs = (plugin: string, complete: boolean, stderr: string[]): ConformanceReport => {
    return { plugin, passed: checks.every(({ status }) => status !== 'fail'), cutShort: !complete, checks, stderr };
  };

  const scratch = scratchHome();
  let candidate: Candidate;
  try {
    candidate = await candidateFrom(source, settings, scratch);
  } catch (error) {
    const fix = 'Correct plugin.json or the folder, or give the settings that it needs with --settings FILE.';
    note('manifest and settings', [{ seen: messageOf(error), fix }]);
    return reportAs(source, false, []);
  }
  const fix = 'Change "stages" or "default" in plugin.json, unless you mean this.';
  note(
    'manifest and settings',
    warnings(candidate.pin.manifest).map((seen) => ({ seen, fix, warning: true })),
  );

  const trial = new Trial(candidate, scratch);
  const complete = await examine(trial, note).finally(() => trial.stop());
  const strayLine = /Not a JSON-RPC message on stdout: .*/.exec(trial.runner.health.stderr)?.[0];
  if (complete || strayLine) note('a clean stdout', strayLine ? [{ seen: strayLine, fix: STDOUT_FIX }] : []);
  if (complete) note('exits at the end of stdin', await checkEnding(candidate, scratch));
  return reportAs(trial.pin.alias, complete, trial.stderr());
}

/** False if it had to stop early. */
async function examine(trial: Trial, note: Note): Promise<boolean> {
  const seen = await trial.startProblem();
  const fix = 'Check "run" in plugin.json and its stderr. It runs in a copy of its folder, with a bare environment.';
  if (!note('starts and answers initialize', seen === null ? [] : [{ seen, fix: fixFor(seen, fix) }])) return false;

  const examiner = new Examiner(trial);
  const { stages, content, perItem } = examiner.manifest;
  for (const stage of stages) if (!note(`judges ${stage}`, await checkStage(examiner, stage))) return false;
  note('odd text', await checkOddText(examiner));
  note('empty items', await checkEmpty(examiner));
  if (content.lease === 'text') note('omitted items', await checkOmitted(examiner));
  note('items of the kind other', await checkOther(examiner));

  const { samples, faults } = await readSamples(join(sourceFolder(trial.pin.source), SAMPLES_FILE), trial.pin);
  const testable = examiner.declinesAll ? [] : samples;
  if (testable.length + faults.length > 0) note(SAMPLES_FILE, await checkSamples(examiner, testable, faults));
  const { alone, problems } = await askAlone(examiner, samples);
  if (!note('texts that it may block', problems)) return false;
  note('overlapping calls', await checkOverlap(examiner, alone));
  if (perItem) note('perItem: the same answer alone and together', await checkPerItem(examiner, alone));
  note('findings name real items and declared guardrails', await checkFindings(examiner));
  note('spans lie inside the text', checkSpans(examiner));
  return true;
}
