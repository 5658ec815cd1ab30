"""Sparse thresholds"""
