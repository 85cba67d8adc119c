// The service worker, which keeps the whole site for use offline. `make site` puts it at the top,
// after the lines that set VERSION, and FILES: the hash of each.
//
// Versions never mix: one is kept only if every file has its hash, and a new one takes over only
// when the last tab of the old one has closed.
/* eslint-env serviceworker */
/* global VERSION, FILES */

// One host may have several copies of the site.
const PREFIX = `plywood ${registration.scope} `;

function exactly(path) {
    return new Request(path, { integrity: FILES[path], cache: 'no-cache' });
}

// Of an engine's two modules, a browser runs only one.
function isUsed(path) {
    return location.search === '?relaxed'
        ? !FILES[path.replace(/(\.wasm)?$/, '-relaxed.wasm')]
        : !path.endsWith('-relaxed.wasm');
}

async function keepAll() {
    const requests = Object.keys(FILES).filter(isUsed).map(exactly);
    await (await caches.open(PREFIX + VERSION)).addAll(requests);
}

async function dropOlder() {
    const older = (await caches.keys()).filter(
        name => name.startsWith(PREFIX) && name !== PREFIX + VERSION,
    );
    await Promise.all(older.map(name => caches.delete(name)));
    await clients.claim();
}

// Even if the cache has lost the file, no other version of it will do.
async function answer(path) {
    const kept = await caches.match(path, { cacheName: PREFIX + VERSION, ignoreVary: true });
    return kept || fetch(exactly(path));
}

addEventListener('install', event => event.waitUntil(keepAll()));
addEventListener('activate', event => event.waitUntil(dropOlder()));
addEventListener('fetch', event => {
    // A module's compressed copy is not kept, and the module serves in its place.
    const url = event.request.url.replace(/(\.gz)?([?#].*)?$/, '');
    const path = url.replace(registration.scope, '') || './';
    if (path in FILES) {
        event.respondWith(answer(path));
    }
});
