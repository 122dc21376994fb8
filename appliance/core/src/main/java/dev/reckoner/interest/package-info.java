/** Which entities and PDUs one host gets, and why not the rest. */
package dev.reckoner.interest;
