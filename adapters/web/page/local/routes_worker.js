// Stands in for `plywood web`: runs its routes, compiled from the same C. See adapters/web/wasm.
/* global DecompressionStream */
import { Module } from './module.js';
import { Process } from './process.js';
import { HAS_RELAXED_SIMD, HAS_SIMD } from './simd.js';

const TOP = new URL('../../../', import.meta.url);
const GZIP_MARK = 0x1f;

/** @param {string} name */
async function fetchBytes(name) {
    const response = await fetch(new URL(name, TOP)).catch(() => null);
    return response && response.ok ? response.arrayBuffer().catch(() => null) : null;
}

/**
 * Few hosts compress a module, so each has a compressed copy. A host may refuse that, or unpack it.
 * @param {string} name
 */
async function download(name) {
    let bytes = (await fetchBytes(`${name}.gz`)) || (await fetchBytes(name));
    if (!bytes) {
        throw new Error(`cannot download ${name}; is the network down?`);
    }
    if (new Uint8Array(bytes)[0] === GZIP_MARK) {
        const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
        bytes = await new Response(stream).arrayBuffer();
    }
    return WebAssembly.compile(bytes);
}

/** @type {Record<string, Promise<WebAssembly.Module>>} */
const downloads = {};

/**
 * The code of each engine that has been loaded.
 * @type {Map<string, WebAssembly.Module>}
 */
const programs = new Map();

/** @param {LocalSite} site @param {unknown} game */
async function loadEngine({ modules }, game) {
    const program = `ply-${game}`.toLowerCase();
    const names = [HAS_RELAXED_SIMD ? `${program}-relaxed.wasm` : '', `${program}.wasm`];
    const name = names.find(each => modules.includes(each));
    if (name) {
        downloads[name] = downloads[name] || download(name);
        programs.set(program, await downloads[name]);
    }
}

/**
 * What wasm/process.c asks for. Each is known by its address.
 * @param {Module} c
 */
function processHost(c) {
    /** @type {Record<number, Process>} */
    const all = {};
    return {
        /** @type {(at: number, program: number) => void} */
        start(at, program) {
            all[at] = new Process(
                /** @type {WebAssembly.Module} */ (programs.get(c.text(program))),
                line => c.call('on_line', at, line),
                how => c.call('on_end', at, how),
            );
        },
        /** @type {(at: number, head: number, rest: number) => void} */
        queue: (at, head, rest) => all[at].queue(c.text(head) + c.text(rest)),
        /** @type {(at: number) => void} */
        flush: at => all[at].flush(),
        /** @type {(at: number, paused: number) => void} */
        pause: (at, paused) => all[at].pause(paused !== 0),
        /** @type {(at: number) => void} */
        stop(at) {
            all[at].stop();
            delete all[at];
        },
    };
}

/** @param {LocalSite} site */
async function startRoutes({ games, assets }) {
    if (!HAS_SIMD) {
        throw new Error('this browser is too old for the engines: it has no WebAssembly SIMD');
    }
    const c = new Module(await download('routes.wasm'));
    /** @type {Map<number, number>} */
    const timers = new Map();
    await c.start({
        ...processHost(c),
        /** @type {(at: number, ms: number) => void} */
        set_timer(at, ms) {
            clearTimeout(timers.get(at));
            timers.delete(at);
            if (ms < Infinity) {
                timers.set(at, setTimeout(() => c.call('ring', at), ms));
            }
        },
        /** @type {(id: number, status: number, text: number, isLast: number) => void} */
        answer: (id, status, text, isLast) =>
            postMessage({ id, status, text: c.text(text), isLast }),
    });
    for (const { name, rules } of games) {
        const hasModule = assets.includes(`/${name}/page/${name}.js`);
        c.call('add_game', name, rules.join(' '), Number(hasModule));
    }
    return c;
}

/** @type {LocalSite} */
let site;
/** @type {Promise<Module>} */
let routes;
/**
 * The calls that wait for a download.
 * @type {Set<number>}
 */
const waiting = new Set();

/** @param {number} id @param {string} route @param {Call} call */
async function serve(id, route, { query = {}, body = {} }) {
    waiting.add(id);
    const [c, upload] = await Promise.all([
        routes,
        body instanceof Blob ? body.arrayBuffer() : new ArrayBuffer(0),
        loadEngine(site, /** @type {Partial<Line>} */ (body).game),
    ]);
    if (waiting.delete(id)) {
        const texts = [`/api/${route}`, JSON.stringify(query), JSON.stringify(body)];
        c.call('serve', id, ...texts, new Uint8Array(upload), upload.byteLength);
    }
}

onmessage = async ({ data }) => {
    if (data.site) {
        site = data.site;
        routes = startRoutes(site);
    } else if (data.route) {
        await serve(data.id, data.route, data.call);
    } else if (!waiting.delete(data.id)) {
        (await routes).call('hang_up', data.id);
    }
};

// After a fault, backend.js refuses the open calls, and starts another worker for the next.
addEventListener('unhandledrejection', ({ reason }) => postMessage({ failure: reason.message }));
