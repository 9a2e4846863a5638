/** Inside a page: see probe.js. */
declare const probe: Probe;
