/** What both kinds of feed tell a host. */
package dev.reckoner.feed;
