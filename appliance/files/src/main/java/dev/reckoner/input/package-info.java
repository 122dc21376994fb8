/**
 * Reads what users write, such as TOML files and addresses, and turns each mistake into an error of
 * one line.
 */
package dev.reckoner.input;
