// Import cycles: the sets of files that all import each other (needs GDS)
// $project: the project's name; null for all, views aside
<<parts/cycles>>
UNWIND cycles AS files
RETURN files[0].project AS project, size(files) AS size, [file IN files | file.id] AS files
LIMIT 100
