//! `gridturn validate`
