#!/usr/bin/env node
// The `errand` command. Plain JavaScript, since an installed package has no TypeScript loader.
import { existsSync } from 'node:fs';
import { checkNode, IS_CHECKOUT, inProject, readJson } from './project.js';

/** A browser starts the last one. */
const COMMANDS = ['start', 'task', 'mcp', 'doctor', 'native-host'];
const USAGE = `Errand does tasks on web pages, and asks before anything destructive.

  errand start                        open a browser with the extension and a practice site
  errand task --url URL "the task"    do a task in a fresh, headless browser
  errand mcp                          serve Errand's tools to another agent
  errand doctor                       check the link from that agent to your browser
  errand --version

--help after a command lists its flags.`;

/** @param {string} command */
async function run(command) {
  checkNode();
  // An npm script that calls us leaves this set, but our paths start from the folder that we run in.
  delete process.env.INIT_CWD;
  if (IS_CHECKOUT) {
    await import('../scripts/bootstrap.js');
    await import(`./${command}.ts`);
  } else if (existsSync(inProject('dist'))) {
    await import(`../dist/${command}.js`);
  } else {
    console.error('Errand was installed from git with scripts turned off, so it is not built.');
    console.error('Install it again without --ignore-scripts, or from the file that "npm pack" makes.');
    process.exitCode = 1;
  }
}

// The command reads its flags from what is left.
const [word = ''] = process.argv.splice(2, 1);
if (COMMANDS.includes(word)) await run(word);
else if (['--help', '-h', 'help'].includes(word)) console.log(USAGE);
else if (['--version', '-v'].includes(word)) console.log(readJson('package.json').version);
else {
  console.error(word ? `${JSON.stringify(word)} is not a command.\n\n${USAGE}` : USAGE);
  process.exitCode = 2;
}
