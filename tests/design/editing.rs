//! What helps while rules are being edited. `web/tests/schema.spec.ts` validates files against the schemas.

mod schemas;
mod watching;
