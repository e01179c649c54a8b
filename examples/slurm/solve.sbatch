#!/usr/bin/env bash
# Solves puzzles as a Slurm job array, one shard a task:
#
#   sbatch --array=0-15 solve.sbatch DIR PUZZLES [FLAGS of p3synth solve]
#   p3synth report DIR
#
# Submitting it again resumes. To run only some of the tasks, say how many shards there are:
#
#   SHARDS=16 sbatch --array=3,7 solve.sbatch DIR PUZZLES [FLAGS]
#
#SBATCH --job-name=p3synth
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
# A worker stays within 1.25 times --memory, which is 1GiB by default.
#SBATCH --mem-per-cpu=1400M
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 2)) || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=0-N solve.sbatch DIR PUZZLES [FLAGS]" >&2
	exit 2
fi
if [ -z "${SHARDS:-}" ] && ((SLURM_ARRAY_TASK_MAX + 1 != SLURM_ARRAY_TASK_COUNT)); then
	echo "shards count from 0: use --array=0-$((SLURM_ARRAY_TASK_COUNT - 1)), or set SHARDS to run only some" >&2
	exit 2
fi
dir=$1
shift

exec "${P3SYNTH_BINARY:-p3synth}" solve "$@" \
	--workers "${SLURM_CPUS_PER_TASK:-1}" \
	--shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
	--out "$dir/shard-$SLURM_ARRAY_TASK_ID.jsonl"
