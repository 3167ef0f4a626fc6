import {
  type Dispatcher,
  EnvHttpProxyAgent,
  getGlobalDispatcher,
  setGlobalDispatcher,
} from "undici";

/** Each is empty if its variable is not set. */
export interface Proxies {
  readonly httpProxy: string;
  readonly httpsProxy: string;
  readonly noProxy: string;
}

/** Every `fetch` of the process then takes the proxy: the API, replies and files alike. */
export function useProxies(proxies: Proxies): void {
  if (proxies.httpProxy || proxies.httpsProxy) setGlobalDispatcher(new EnvHttpProxyAgent(proxies));
}

/** The socket ignores the global dispatcher unless it is handed it. Without a proxy, its own is better. */
export function proxyDispatcher(): Dispatcher | undefined {
  const dispatcher = getGlobalDispatcher();
  return dispatcher instanceof EnvHttpProxyAgent ? dispatcher : undefined;
}
