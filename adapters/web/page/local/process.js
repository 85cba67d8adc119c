// An engine in a worker, as adapters/web/wasm/process.c sees it.

// For a stopped engine to notice. Chromium lets a terminated worker run on for two seconds, so
// that is only the last resort.
const STOP_MS = 1000;

/** @type {Worker[]} */
const freeWorkers = [];

export class Process {
    /**
     * @param {WebAssembly.Module} code
     * @param {(line: string) => void} onLine
     * @param {(how: string) => void} onEnd
     */
    constructor(code, onLine, onEnd) {
        /**
         * What it has said, and is not yet delivered.
         * @type {(() => void)[]}
         */
        this.events = [];
        /** @type {string[]} */
        this.commands = [];
        this.isPaused = false;
        this.lifeline = URL.createObjectURL(new Blob());
        this.worker =
            freeWorkers.pop() ||
            new Worker(new URL('engine_worker.js', import.meta.url), { type: 'module' });
        this.worker.onmessage = ({ data: { lines = [], failure } }) => {
            lines.forEach((/** @type {string} */ line) => this.events.push(() => onLine(line)));
            if (failure) {
                this.events.push(() => onEnd(`has failed: ${failure}`));
            }
            this.deliver();
        };
        this.worker.onerror = () => {
            this.events.push(() => onEnd('cannot be loaded'));
            this.deliver();
        };
        this.worker.postMessage({ code, lifeline: this.lifeline });
    }

    deliver() {
        for (let event; !this.isPaused && (event = this.events.shift()); ) {
            event();
        }
    }

    /**
     * Whatever went into the line, it stays one line.
     * @param {string} line
     */
    queue(line) {
        this.commands.push(line.replace(/[\r\n]/g, ' '));
    }

    flush() {
        if (this.commands.length) {
            this.worker.postMessage({ commands: this.commands.splice(0).join('\n') });
        }
    }

    /** @param {boolean} isPaused */
    pause(isPaused) {
        this.isPaused = isPaused;
        queueMicrotask(() => this.deliver());
    }

    stop() {
        const { worker } = this;
        const lastResort = setTimeout(() => worker.terminate(), STOP_MS);
        this.events = [];
        URL.revokeObjectURL(this.lifeline);
        worker.postMessage({});
        worker.onerror = null;
        worker.onmessage = ({ data }) => {
            if (data.isFree) {
                clearTimeout(lastResort);
                freeWorkers.push(worker);
            }
        };
    }
}
