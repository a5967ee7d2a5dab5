import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  define: {
    REQBANK_VERSION: JSON.stringify(manifest.version),
    COMPILER_FINGERPRINT: JSON.stringify('source'),
    BUILD_DIRECTORY: JSON.stringify(fileURLToPath(new URL('dist', import.meta.url))),
  },
  test: { include: ['test/**/*.test.ts'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});
