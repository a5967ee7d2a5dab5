import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { serverFactory } from './protocol.js';
import { Refusal } from './refusal.js';
import { type Listener, MESSAGE_LIMIT, type Service } from './service.js';

export function listenOnStdio(service: Service): Listener {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MESSAGE_LIMIT });
  let overflow: Refusal | undefined;
  const onerror = ({ message }: Error): void => {
    if (!message.includes('exceeded maximum size')) return;
    const problem = `a message must not exceed ${MESSAGE_LIMIT} bytes`;
    overflow = new Refusal('resource_constraint', problem, 'send less at once', { limit: MESSAGE_LIMIT });
  };
  const handle = serveStdio(serverFactory(service), { transport, onerror });
  const ended = new Promise<void>((resolve, reject) => {
    const { onclose } = transport;
    transport.onclose = (): void => {
      onclose?.();
      if (overflow) reject(overflow);
      else resolve();
    };
  });
  const close = async (): Promise<void> => {
    await handle.close();
    // A paused pipe whose writer is still there would keep the process alive.
    process.stdin.destroy();
  };
  return { ended, close };
}
