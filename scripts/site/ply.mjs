// Has an engine's module obey some commands: node scripts/site/ply.mjs FILE.wasm COMMAND...
import { readFileSync } from 'node:fs';
import { startEngine } from '../../adapters/web/page/local/engine.js';

const [file, ...commands] = process.argv.slice(2);
const send = await startEngine(await WebAssembly.compile(readFileSync(file)), console.log);
commands.forEach(command => send(command));
