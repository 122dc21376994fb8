/** The one stage that reckons the world for all hosts, in the axes that each has asked for. */
package dev.reckoner.poses;
