"""The classes. A file defines the class that it is named after, or what several share."""
