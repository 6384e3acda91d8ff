import { addAgentCommands } from './agent-commands.ts';
import { addAskingCommands } from './asking-commands.ts';
import { addBridgeCommands } from './bridge-commands.ts';
import { addCheckCommand } from './check-command.ts';
import { addDemoCommand } from './demo-command.ts';
import { addErasingCommands } from './erasing-commands.ts';
import { addExportCommand } from './export-command.ts';
import { addFigureCommands } from './figure-commands.ts';
import { addGuardrailCommands } from './guardrail-commands.ts';
import { addPluginCommands } from './plugin-commands.ts';
import { addPolicyCommands } from './policy-commands.ts';
import { newProgram, runProgram } from './program.ts';
import { addRecordCommands } from './record-commands.ts';
import { addRehearsalCommands } from './rehearsal-commands.ts';
import { addRunCommand } from './run-command.ts';
import { addServiceCommands } from './service-commands.ts';
import { addTraceCommand } from './trace-command.ts';
import { addTelemetryCommand } from './telemetry-command.ts';

const program = newProgram();
for (const add of [
  addRunCommand,
  addAgentCommands,
  addServiceCommands,
  addDemoCommand,
  addRecordCommands,
  addTraceCommand,
  addExportCommand,
  addFigureCommands,
  addTelemetryCommand,
  addErasingCommands,
  addPluginCommands,
  addCheckCommand,
  addRehearsalCommands,
  addPolicyCommands,
  addGuardrailCommands,
  addAskingCommands,
  addBridgeCommands,
]) {
  add(program);
}
runProgram(program);
