/** Serves the popup's claims and ledger settings, on a port named `ledger`. */
export const serveLedger = () => undefined;
