"""TAB completion: the scripts for each shell, and the answers that they ask ttt for."""
