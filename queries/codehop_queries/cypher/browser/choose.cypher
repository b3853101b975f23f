// Note the project that the local server's Browser is to set at the next login.
// $project: its name; null for none
MERGE (browser:_Browser)
SET browser._project = $project
