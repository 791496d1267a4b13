// The build replaces this module with its value, so that one call from a shell does not wait for zod to load.
import {describeCommands} from '../../shared/commands/describe';

export const TABLE = describeCommands().commands;
