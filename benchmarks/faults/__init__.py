"""Does the pipeline survive being killed, and does its memory stay flat? Run: python -m benchmarks.faults"""
