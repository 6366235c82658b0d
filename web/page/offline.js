// The service worker. The network comes first, so that a new build is seen at once.
/* global VERSION, FILES, self, caches, fetch */

const prefix = `hayago ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const keep = caches.open(prefix + VERSION).then((cache) => cache.addAll(FILES));
  event.waitUntil(keep.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== prefix + VERSION;
  const drop = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(drop));
});

self.addEventListener("fetch", (event) => {
  const kept = () => caches.match(event.request, { ignoreSearch: true, ignoreVary: true });
  event.respondWith(fetch(event.request).catch(kept));
});
