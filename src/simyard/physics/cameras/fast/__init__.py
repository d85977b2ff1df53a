"""The fast camera: a MuJoCo scene drawn by Simyard's rasteriser."""
