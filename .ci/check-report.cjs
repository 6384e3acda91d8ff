// Fails unless vitest's JSON report has tests and every one of them passed: vitest is content with a skipped test.
'use strict';
const { readFileSync } = require('fs');

/** @typedef {{ testResults: { assertionResults: { fullName: string, status: string }[] }[] }} Report */

/** @type {unknown} */
const report = JSON.parse(readFileSync(process.argv[2] || 0, 'utf8'));
const tests = /** @type {Report} */ (report).testResults.flatMap((file) => file.assertionResults);
const notPassed = tests.filter(({ status }) => status !== 'passed');

for (const { status, fullName } of notPassed) console.error(`Not run to a pass (${status}): ${fullName}`);
if (tests.length === 0) console.error('No test ran.');
process.exitCode = tests.length === 0 || notPassed.length > 0 ? 1 : 0;
