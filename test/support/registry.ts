import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { onTestFinished } from 'vitest';

const CLI = fileURLToPath(new URL('../../dist/reqbank.cjs', import.meta.url));

export function tarball(manifest, files = {}) {
  const entries = Object.entries({ 'package.json': JSON.stringify(manifest), ...files });
  return gzipSync(createTar(entries.map(([path, data]) => ({ name: `package/${path}`, data }))), { level: 1 });
}

export function integrityOf(bytes) {
  return `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
}

/** An npm registry on loopback, until the test ends. `served` holds each body by its path. */
export async function startRegistry() {
  const served = new Map();
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const path = decodeURIComponent(url);
    const body = served.get(path);
    requests.push(path);
    response.writeHead(body ? 200 : 404).end(body instanceof Uint8Array ? body : JSON.stringify(body ?? {}));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;

  /** The last one published is `latest`. Returns the path of its tarball. */
  const publish = (manifest, files = {}, dist = {}) => {
    const { name, version } = manifest;
    const bytes = tarball(manifest, files);
    const path = `/${name}/-/${name.split('/').at(-1)}-${version}.tgz`;
    const release = { ...manifest, dist: { tarball: url + path, integrity: integrityOf(bytes), ...dist } };
    const versions = { ...served.get(`/${name}`)?.versions, [version]: release };
    served.set(path, bytes).set(`/${name}`, { name, 'dist-tags': { latest: version }, versions });
    return path;
  };
  return { url, served, requests, publish, env: { npm_config_registry: url } };
}

/** As `Repository.reqbank`, but this process stays free to serve. */
export function reqbankAsync(repository, args, env = {}, program = CLI) {
  const child = spawn(process.execPath, [program, ...args], {
    cwd: repository.root,
    env: { ...repository.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const channel of ['stdout', 'stderr']) child[channel].on('data', (chunk) => (output[channel] += chunk));
  return new Promise<typeof output & { status: number | null }>((resolve) => {
    child.on('close', (status) => resolve({ status, ...output }));
  });
}
