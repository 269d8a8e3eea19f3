"""What any host needs: assets, offline use, single files, and what becomes public."""
