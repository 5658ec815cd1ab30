"""Iterated linear thresholds"""
