/** Tables by slot that know nothing of entities, so that any kind of thing can be kept in them. */
package dev.reckoner.collections;
