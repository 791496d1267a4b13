/** The commands that the agent's own process answers, through host/agent/local-commands.ts. */
export const LOCAL_COMMANDS = new Set<string>(['evidence', 'history', 'flow_save', 'flow_run', 'flow_list']);
