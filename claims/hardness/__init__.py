"""Circuits and hardness"""
