export const ClaimsView = () => null;
export const LedgerSettings = () => null;
