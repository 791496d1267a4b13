import * as z from 'zod';

// An extension may not compile code at run time, and zod must learn that before it builds any schema.
z.config({jitless: true});

export {z};
