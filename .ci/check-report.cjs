// Fails unless each of vitest's JSON reports has tests, and all of them passed: vitest is content with a skipped test.
'use strict';
const { readFileSync } = require('fs');

const SHOWN_CHARACTERS = 1200;

/** @typedef {{ fullName: string, status: string, failureMessages: string[] }} Test */
/** @typedef {{ testResults: { name: string, message: string, assertionResults: Test[] }[] }} Report */

/** @param {string} problem */
function complain(problem) {
  console.error(problem.slice(0, SHOWN_CHARACTERS));
  process.exitCode = 1;
}

for (const path of process.argv.slice(2)) {
  /** @type {unknown} */
  const report = JSON.parse(readFileSync(path, 'utf8'));
  const files = /** @type {Report} */ (report).testResults;
  if (files.every(({ assertionResults }) => assertionResults.length === 0)) complain(`No test ran for ${path}.`);
  for (const { name, message, assertionResults } of files) {
    if (message) complain(`${name}: ${message}`);
    for (const { status, fullName, failureMessages } of assertionResults)
      if (status !== 'passed') complain(`${name}: ${fullName} (${status})\n${failureMessages.join('\n')}`);
  }
}
