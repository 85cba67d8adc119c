// The service worker, which keeps the whole site for use offline. `make site` puts it at the top,
// after the lines that set VERSION, and FILES: the hash of each.
//
// Versions never mix: one is kept only if every file has its hash, and a new one takes over only
// when the last tab of the old one has closed.
/* eslint-env serviceworker */
/* global VERSION, FILES */

// One host may have several copies of the site.
const PREFIX = `plywood ${registration.scope} `;

async function keepAll() {
    const requests = Object.entries(FILES).map(
        ([path, integrity]) => new Request(path, { integrity, cache: 'no-cache' }),
    );
    await (await caches.open(PREFIX + VERSION)).addAll(requests);
}

async function dropOlder() {
    const older = (await caches.keys()).filter(
        name => name.startsWith(PREFIX) && name !== PREFIX + VERSION,
    );
    await Promise.all(older.map(name => caches.delete(name)));
    await clients.claim();
}

// A module's compressed copy is not kept, and the module serves in its place.
async function answer(request) {
    const how = { cacheName: PREFIX + VERSION, ignoreSearch: true, ignoreVary: true };
    return (await caches.match(request.url.replace(/\.gz$/, ''), how)) || fetch(request);
}

addEventListener('install', event => event.waitUntil(keepAll()));
addEventListener('activate', event => event.waitUntil(dropOlder()));
addEventListener('fetch', event => event.respondWith(answer(event.request)));
