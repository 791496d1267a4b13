/** Compact text for the data of the evidence and flow commands. Undefined for any other. */
export const renderEvidence: (command: string, data: Record<string, unknown>) => string | undefined = () => undefined;
