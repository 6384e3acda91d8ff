// Fails unless each of vitest's JSON reports has tests, and all of them passed: vitest is content with a skipped test.
import { readFileSync } from 'node:fs';

const SHOWN_CHARACTERS = 1200;

interface TestFile {
  name: string;
  message: string;
  assertionResults: { fullName: string; status: string; failureMessages: string[] }[];
}

function complain(problem: string): void {
  console.error(problem.slice(0, SHOWN_CHARACTERS));
  process.exitCode = 1;
}

for (const path of process.argv.slice(2)) {
  const { testResults: files } = JSON.parse(readFileSync(path, 'utf8')) as { testResults: TestFile[] };
  if (files.every(({ assertionResults }) => assertionResults.length === 0)) complain(`No test ran for ${path}.`);
  for (const { name, message, assertionResults } of files) {
    if (message) complain(`${name}: ${message}`);
    for (const { status, fullName, failureMessages } of assertionResults)
      if (status !== 'passed') complain(`${name}: ${fullName} (${status})\n${failureMessages.join('\n')}`);
  }
}
