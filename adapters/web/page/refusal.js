// A request that was not granted, and why.

export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {number} status as in HTTP; 0 if there was no answer
     */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}
