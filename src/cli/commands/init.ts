import type { CommandModule } from 'yargs';

export default {
  command: 'init',
  describe: 'Profile the files that follow, and write a commented millrace.yaml that reads them',
  builder: (yargs) =>
    yargs
      .usage(
        '$0 init INPUT...\n\nAn input is a file, directory, glob, hdfs:// or s3:// path. --config names the new file.',
      )
      .parserConfiguration({ 'duplicate-arguments-array': false, 'parse-positional-numbers': false })
      .strict(false)
      .strictOptions()
      .demandCommand(1, 'Name the input.'),
  async handler(flags) {
    const { initializeProject } = await import('../initialize-project.ts');
    console.log(await initializeProject(flags._.slice(1).map(String), flags.config));
  },
} satisfies CommandModule<object, { config?: string }>;
