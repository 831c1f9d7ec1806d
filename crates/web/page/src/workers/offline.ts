// The site's service worker. It asks the host first, so a new release shows at the next load.

declare const self: ServiceWorkerGlobalScope;

const HOME = self.registration.scope;
const WORKER = new URL("worker.js", HOME).href;
const FILES = ["./", WORKER, "manifest.json", "icon.svg"].map((name) => new URL(name, HOME).href);

/** How long the host has to send the whole file, before the copy from the last visit is used. */
const PATIENCE_MS = 3000;

/** Resolves once all of the file has come, or it is known that it will not. */
async function renew(request: Request, name: string): Promise<Response> {
  try {
    const fresh = await fetch(request);
    await fresh.clone().blob();
    // With storage full, the earlier copy stays and the page still loads.
    if (fresh.ok) await (await caches.open(HOME)).put(name, fresh.clone()).catch(console.warn);
    return fresh;
  } catch {
    return Response.error();
  }
}

async function freshOrKept(fresh: Promise<Response>, name: string): Promise<Response> {
  const kept = await (await caches.open(HOME)).match(name);
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(() => resolve(kept), PATIENCE_MS));
  return Promise.race([fresh.then((response) => (response.ok ? response : kept)), late]);
}

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(HOME).then((cache) => cache.addAll(FILES)));
  void self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const name = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!FILES.includes(name)) return;
  const fresh = renew(event.request, name);
  event.waitUntil(fresh);
  // The page and its worker must be of one release, even if this visit has no use for the worker.
  if (name === HOME) event.waitUntil(fresh.then(() => renew(new Request(WORKER), WORKER)));
  event.respondWith(freshOrKept(fresh, name));
});
